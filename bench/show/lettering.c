#include "show/lettering.h"

#include "formats/instance_write.h"
#include "util/memory.h"

#include <ctype.h>
#include <string.h>

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
static const letter_set ALL_LETTERS = ((letter_set)1 << LETTER_COUNT) - 1;

const char *shown_label(const tb_instance *instance, int32_t piece) {
  const char *label = tb_piece_label(instance, piece);
  return label && (instance->piece_count > 1 || is_own_label(label)) ? label : NULL;
}

letter_set set_of_letter(char letter) {
  if (letter >= 'A' && letter <= 'Z')
    return (letter_set)1 << (letter - 'A');
  return letter >= 'a' && letter <= 'z' ? (letter_set)1 << (letter - 'a' + LETTER_COUNT / 2) : 0;
}

static letter_set initials_of(const char *label) {
  unsigned char initial = (unsigned char)*label;
  return set_of_letter((char)toupper(initial)) | set_of_letter((char)tolower(initial));
}

static letter_set kept_for(const lettering *letters, const char *label) {
  letter_set kept = 0;
  for (letter_set left = letters->labelled; left; left &= left - 1)
    if (!strcmp(letters->labels[__builtin_ctzll(left)], label))
      kept |= left & -left;
  return kept;
}

static letter_set unkept(const lettering *letters) {
  return ALL_LETTERS & ~(letters->placed | letters->labelled | letters->unlabelled);
}

/* The first of a set that is not empty, going round from the letter `start`. */
static int first_from(letter_set choices, int32_t start) {
  letter_set later = choices & ALL_LETTERS << start % LETTER_COUNT;
  return __builtin_ctzll(later ? later : choices);
}

static void keep(lettering *letters, int letter, const char *label) {
  letters->labels[letter] = label;
  letters->labelled |= (letter_set)1 << letter;
}

lettering lettering_new(const tb_instance *instance) {
  lettering letters = {0};
  for (size_t i = 0; tb_placed_at(instance, i); i++)
    letters.placed |= set_of_letter(tb_placed_at(instance, i)->letter);
  for (int32_t piece = 0; piece < instance->piece_count; piece++) {
    const char *label = instance->pieces[piece].copies != 0 ? shown_label(instance, piece) : NULL;
    letter_set initials = label ? initials_of(label) & unkept(&letters) : 0;
    if (initials && !kept_for(&letters, label))
      keep(&letters, first_from(initials, 0), label);
  }
  return letters;
}

/* Each returns a letter that is kept for the piece from now on, or -1 if none is left. */

static int choose_labelled(lettering *letters, const char *label, letter_set allowed) {
  const letter_set preferences[] = {kept_for(letters, label), initials_of(label) & unkept(letters),
                                    unkept(letters)};
  for (size_t i = 0; i < COUNT_OF(preferences); i++) {
    if (!(preferences[i] & allowed))
      continue;
    int letter = first_from(preferences[i] & allowed, 0);
    keep(letters, letter, label);
    letters->drawn |= (letter_set)1 << letter;
    return letter;
  }
  return -1;
}

static int choose_unlabelled(lettering *letters, int32_t index, letter_set allowed) {
  letter_set choices = (unkept(letters) | letters->unlabelled) & allowed;
  if (!choices)
    return -1;
  int letter = first_from(choices, index);
  if (choices & unkept(letters))
    letter = first_from(choices & unkept(letters), index);
  letters->unlabelled |= (letter_set)1 << letter;
  return letter;
}

char lettering_choose(lettering *letters, const char *label, int32_t index, letter_set neighbours) {
  letter_set allowed = ALL_LETTERS & ~neighbours;
  int letter = label ? choose_labelled(letters, label, allowed) : choose_unlabelled(letters, index, allowed);
  if (letter < 0) {
    letter = first_from(allowed ? allowed : ALL_LETTERS, index);
    letters->shared |= (letter_set)1 << letter;
  }
  return LETTERS[letter];
}

bool lettering_has_several(const lettering *letters, const char *label) {
  return __builtin_popcountll(kept_for(letters, label) & letters->drawn) > 1;
}

void lettering_add_legend(const lettering *letters, text *out) {
  for (letter_set left = letters->drawn & ~letters->shared; left;) {
    const char *label = letters->labels[first_from(left, 0)];
    letter_set own = kept_for(letters, label) & left;
    left &= ~own;
    bool is_its_letter = !label[1] && own == set_of_letter(*label);
    if (is_its_letter || !is_own_label(label))
      continue;
    for (; own; own &= own - 1)
      text_addf(out, "%c%s", LETTERS[first_from(own, 0)], own & (own - 1) ? " " : ": ");
    text_add_printable(out, label);
    text_add_char(out, '\n');
  }
}
