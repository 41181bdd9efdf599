# The settings of this repository's sample site. docs/site.md lists them all.
title: The Sample Club
description: A sample site made with c8site. Every player and result here is made up.
time zone: Europe/London
ratings: yes
seasons:
  Sample Season 2026: {attendance: 1, best: 3, tie breakers: yes}
