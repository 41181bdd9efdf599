# A sample site. Every player and result is made up.
title: Sample
description: A sample club.
url: https://example.org/club/
accent: green
time zone: Europe/London
ratings: yes
show next round: yes
players:
  - name: Ada Quill
    also: [Ada Q.]
    shown as: Quillon
seasons:
  Sample Autumn: {points by place: [10, 7, 5], attendance: 1, best: 2, tie breakers: yes}
