# The site's settings. To use one, take away the # before it.
title: Crazier Eights events
# description: Every Friday at the Corner Shop.

# The site's address, for QR codes and feeds. On GitHub Pages it is found for you.
# url: https://NAME.github.io/REPOSITORY/

# logo: logo.png          # a picture in this folder
# accent: green           # red, purple, blue, green, or a code in quotes: "#0a7d55"

# Show the proposed next round on the site, with a button that copies it. Players may sit down by it.
# show next round: yes

# One person with several spellings, or under another name on the site.
# players:
#   - name: Ada Quill
#     also: [Ada Q]
#     shown as: Ada

# A season gives 3 points a match win and 1 a draw, unless you say otherwise.
# seasons:
#   Autumn 2026:
#     points by place: [10, 7, 5, 3, 1]
#     best: 4
