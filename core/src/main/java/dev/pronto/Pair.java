package dev.pronto;

import org.jspecify.annotations.Nullable;

/** The values of a zip of two. */
public record Pair<A extends @Nullable Object, B extends @Nullable Object>(A first, B second) {}
