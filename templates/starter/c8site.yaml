## The site's settings. To use one, take away the single # at the start of its line.
title: Crazier Eights events
#description: Every Friday at the Corner Shop.

## The site's address, for QR codes and link previews. On GitHub Pages it is found for you.
#url: https://NAME.github.io/REPOSITORY/

## Where Publish sends the site, and the private backup of this folder. The desk fills these in.
#publish to: NAME/REPOSITORY
#back up to: NAME/REPOSITORY-backup

## A picture in this folder.
#logo: logo.png

## Red, purple, blue, green, or a colour's code in quotes.
#accent: green

## Where you play, so that calendars show the right hour.
#time zone: Europe/London

## Rate the players by their matches, on a page of its own.
#ratings: yes

## Show the proposed next round on the site, with a button that copies it. Players may sit down by it.
#show next round: yes

## One person with several spellings, or under another name on the site.
#players: [{name: Ada Quill, also: [Ada Q], shown as: Ada}]

## A season gives 3 points for a match win and 1 for a draw, unless you say otherwise.
#seasons: {Autumn 2026: {points by place: [10, 7, 5, 3, 1], attendance: 1, best: 4, tie breakers: yes}}
