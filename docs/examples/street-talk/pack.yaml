format: 1
id: street-talk
version: 0.1.0
title: Word on the street
language: en
extends:
  city-of-mist: ">=1.0, <2"
