/** Values of each field type: read from text, held as Avro, and written as text again. */
@NullMarked
package dev.ferry.feeds.values;

import org.jspecify.annotations.NullMarked;
