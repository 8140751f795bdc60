#!/bin/bash
# Play the main job with the commands of one installed Ebbtide, away from the checkout, and check what comes out.
# Usage: main_job.sh PROGRAM
set -euo pipefail
trap 'echo "The main job failed at line $LINENO: $BASH_COMMAND" >&2' ERR

ebbtide=$(realpath --no-symlinks "$1")
packaging=$(realpath "$(dirname "$0")")
data=$packaging/../tests/data
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export EBBTIDE_HOME=$scratch/home
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM

play() { "$ebbtide" "do" job.ebbtide "$@" --seed 1 >>log.txt; }
shown() { "$ebbtide" show job.ebbtide --json; }
holds() { shown | python3 -c "import json, sys; shown = json.load(sys.stdin); sys.exit(not ($1))"; }

"$ebbtide" new job.ebbtide
"$ebbtide" import job.ebbtide characters "$data/party.csv"
"$ebbtide" import job.ebbtide enemies "$data/enemies.csv"
play 'encounter "Reef Ambush" add 6 "Reef Crab"' 'start "Reef Ambush"'
holds 'len(shown["fight"]["combatants"]) == 11'

# 5 on the die and +1 for the bow, less 1 Armor, from 10 HP.
play 'Cy attack Reef Crab 1 rolled 14 5' next
holds '[one["hp"] for one in shown["fight"]["combatants"] if one["name"] == "Reef Crab 1"] == [5]'
play 'Ana attack Reef Crab 2' 'Reef Crab '{1..6}' damage 99' end
holds 'shown["fight"] is None'

before=$(shown)
play 'loot rolled 3'
after=$(shown)
test "$after" != "$before"
play undo
test "$(shown)" = "$before"
play redo
test "$(shown)" = "$after"

"$ebbtide" print job.ebbtide summaries.pdf
test "$(pdfinfo summaries.pdf | awk '/^Pages/ { print $2 }')" = 5
pdftotext summaries.pdf - | grep 'Ana Marín' >/dev/null
"$ebbtide" export job.ebbtide characters | grep '^Ana Marín,' >/dev/null
"$ebbtide" odds 1d20 --json | grep '"21/2"' >/dev/null
"$ebbtide" forecast job.ebbtide "Reef Ambush" --fights 200 --seed 1 --json | grep win_rate >/dev/null
timeout 120 python3 "$packaging/serve_job.py" "$ebbtide" job.ebbtide
"$ebbtide" check job.ebbtide
echo "The main job ran with $ebbtide"
