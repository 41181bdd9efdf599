<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title type="text">{{ site.title }}</title>
<id>{{ id }}</id>
<updated>{{ updated }}</updated>
<author><name>{{ site.title }}</name></author>
<link href="{{ site.url }}index.html"/>
<link rel="self" href="{{ site.url }}feed.xml"/>
{% for entry in entries %}
<entry>
<title type="text">{{ entry.card.name }}</title>
<id>{{ entry.id }}</id>
<updated>{{ entry.updated }}</updated>
<link href="{{ site.url }}{{ entry.card.href }}"/>
<summary type="text">{{ entry.summary }}</summary>
</entry>
{% endfor %}
</feed>
