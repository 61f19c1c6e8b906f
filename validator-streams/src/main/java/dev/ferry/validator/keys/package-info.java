/** Uniqueness and foreign keys over runs of any size, in bounded memory. */
@NullMarked
package dev.ferry.validator.keys;

import org.jspecify.annotations.NullMarked;
