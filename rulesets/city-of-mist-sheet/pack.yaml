format: 1
id: city-of-mist-sheet
version: 1.0.0
title: "Город Тумана: термины листа ходов"
language: ru
description: Текст набора «Город Тумана» в терминах русского листа ходов.
translates:
  "city-of-mist": ">=1.0.0, <2"
