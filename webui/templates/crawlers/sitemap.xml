<?xml version="1.0" encoding="UTF-8"?>
{% set list, item = ("sitemapindex", "sitemap") if is_index else ("urlset", "url") -%}
<{{ list }} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for entry in entries -%}
<{{ item }}><loc>{{ site }}{{ entry.path }}</loc>{% if entry.changed %}<lastmod>{{ entry.changed }}</lastmod>{% endif %}</{{ item }}>
{% endfor -%}
</{{ list }}>
