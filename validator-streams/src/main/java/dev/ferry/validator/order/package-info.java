/** Puts a part's rows in order, each once, however they arrive. */
@NullMarked
package dev.ferry.validator.order;

import org.jspecify.annotations.NullMarked;
