package dev.pronto;

import org.jspecify.annotations.Nullable;

/** The values of a zip of three. */
public record Triple<
    A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>(
    A first, B second, C third) {}
