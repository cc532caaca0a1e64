format: 1
id: my-box
version: 0.1.0
title: The sewers of my own box
language: en
description: Invented tiles and cards, entered as an owner of the box would enter the real ones.
extends:
  ruined-city: ">=1.0, <2"
modules: [sewers]
