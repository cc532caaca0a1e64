format: 1
id: extra-cistern
version: 0.1.0
title: An extra cistern
language: en
extends:
  ruined-city: ">=1.0, <2"
modules: [sewers]
