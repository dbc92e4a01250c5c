package dev.pronto;

import org.jspecify.annotations.Nullable;

/** The values of a zip of four. */
public record Quad<
    A extends @Nullable Object,
    B extends @Nullable Object,
    C extends @Nullable Object,
    D extends @Nullable Object>(
    A first, B second, C third, D fourth) {}
