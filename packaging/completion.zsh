#compdef tilebench
# Commands and flags are asked of the program, so they are always its own.

local program=${words[1]/#\~\//$HOME/} tail=${words[(i)--]}
local -a choices

if (( CURRENT == 2 )); then
  choices=(${(f)"$($program --help 2>/dev/null | sed -nE 's/^  ([a-z]+) +(.*)/\1:\2/p')"})
  _describe command choices
elif (( tail < CURRENT )); then
  _files
elif [[ ${words[CURRENT]} == -* ]]; then
  choices=(${(f)"$($program ${words[2]} --help 2>/dev/null |
    sed -nE 's/^ +(-[a-zA-Z]( [^ ]+)?, )?(--[a-z-]+)( [^ ]+)? *(.*)/\3:\5/p')"})
  _describe flag choices
else
  case $CURRENT:${words[CURRENT-1]} in
  3:solve | 3:check) compadd count pack frame tile ;;
  3:export) compadd count pack tile ;;
  *:--format) [[ ${words[2]} != export ]] || compadd dlx cnf lp ;;
  *:--from) compadd dlx ;;
  *:--lattice) compadd square cube hex triangle sphere ;;
  *:--wrap) compadd rows columns layers rows,columns ;;
  *:--retry) compadd crashed ;;
  3:list) compadd problems strategies rules generators pieces lattices columns ;;
  *:--strategy | *:--strategies | *:--baseline | *:--versus) compadd plain bitmask bound memo auto ;;
  *) _files ;;
  esac
fi
