# shellcheck shell=bash
# Completion for tilebench. Commands and flags are asked of the program, so they are always its own.

_tilebench_flag_lines() { "$1" "$2" --help 2>/dev/null | grep -E '^ +-'; }

# Prints the words that may stand at the cursor. Where it prints none, bash offers files.
_tilebench_words() {
  local program=${COMP_WORDS[0]/#\~\//$HOME/} command=${COMP_WORDS[1]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  if [ "$COMP_CWORD" = 1 ]; then
    "$program" --help 2>/dev/null | sed -nE 's/^  ([a-z]+) .*/\1/p'
    echo --help --version
  elif [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *" -- "* ]]; then
    return
  elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
    _tilebench_flag_lines "$program" "$command" | sed -nE 's/^ +(-[a-zA-Z]( [^ ]+)?, )?(--[a-z-]+).*/\3/p'
  else
    case $previous in
    solve | check) [ "$COMP_CWORD" != 2 ] || echo count pack frame tile ;;
    export) [ "$COMP_CWORD" != 2 ] || echo count pack tile ;;
    --format) [ "$command" != export ] || echo dlx cnf lp ;;
    --from) echo dlx ;;
    --lattice) echo square cube hex triangle sphere ;;
    --wrap) echo rows columns layers rows,columns ;;
    --retry) echo crashed ;;
    list) [ "$COMP_CWORD" != 2 ] || echo problems strategies rules generators pieces lattices columns ;;
    --strategy | --strategies | --baseline | --versus) echo plain bitmask bound memo auto ;;
    esac
  fi
}

_tilebench() {
  mapfile -t COMPREPLY < <(compgen -W "$(_tilebench_words)" -- "${COMP_WORDS[COMP_CWORD]}")
}

complete -o default -F _tilebench tilebench
