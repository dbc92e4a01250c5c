package dev.pronto.examples.search;

/** Something that a shop sells. */
public record Product(String name, int cents, String shop) {}
