"""What the GM can award in Dwindle."""

from ebbtide.rules.dwindle.growth import LOOT_AWARD, XP_AWARD

# The label of each number that the loot move asks for, by the word of its question.
AWARDS = {award.keyword: award.label for award in (LOOT_AWARD, XP_AWARD)}
