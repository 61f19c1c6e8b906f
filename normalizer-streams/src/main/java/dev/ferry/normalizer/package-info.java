/** The normalizer: maps, trims, defaults and types each value, and encodes each row once. */
@NullMarked
package dev.ferry.normalizer;

import org.jspecify.annotations.NullMarked;
