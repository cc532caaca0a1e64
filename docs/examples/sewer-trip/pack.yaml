format: 1
id: sewer-trip
version: 0.1.0
title: A whole sewer trip
language: en
extends:
  ruined-city: ">=1.0, <2"
modules: [sewers]
