package dev.pronto;

import org.jspecify.annotations.Nullable;

/** The slot that won a selection of an {@link AsyncSelector}, and its value. */
public record Selected<A extends @Nullable Object>(int index, A value) {}
