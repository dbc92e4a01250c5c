/** The product search as a web page and as an ES module, both compiled by TeaVM. */
@NullMarked
package dev.pronto.examples.search.js;

import org.jspecify.annotations.NullMarked;
