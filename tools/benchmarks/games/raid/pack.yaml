format: 1
id: raid
version: 0.1.0
title: Raid
language: en
