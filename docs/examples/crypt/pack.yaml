format: 1
id: crypt
version: 1.0.0
title: The crypt
language: en
