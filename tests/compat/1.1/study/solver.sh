#!/bin/sh
# Stands in for an outside solver, and leaves a trace of each call. Its bytes are part of its rows' keys.
cat >/dev/null
echo "$1" >>calls.txt
echo "a word on stderr" >&2
case $1 in
judge) echo 2 ;;
json)
  echo '{"progress": {"lower": 1, "upper": 99}}'
  echo '{"status": "timeout", "lower": 2, "upper": 99, "nodes": 7, "conflicts": 3, "note": "gave up, \"early\""}'
  ;;
esac
