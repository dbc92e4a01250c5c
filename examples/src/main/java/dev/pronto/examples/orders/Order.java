package dev.pronto.examples.orders;

record Order(int id, String item) {}
