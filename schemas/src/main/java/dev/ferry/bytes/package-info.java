/** Avro's binary primitives over plain arrays, so that hot loops allocate nothing per value. */
@NullMarked
package dev.ferry.bytes;

import org.jspecify.annotations.NullMarked;
