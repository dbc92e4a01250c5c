/** Pronto in browsers and Node, through TeaVM: its scheduler, and bridges to promises. */
@NullMarked
package dev.pronto.js;

import org.jspecify.annotations.NullMarked;
