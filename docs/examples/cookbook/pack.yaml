format: 1
id: cookbook
version: 1.0.0
title: Cookbook
language: en
