/** A feed's definition, checked and with every default filled in. */
@NullMarked
package dev.ferry.feeds;

import org.jspecify.annotations.NullMarked;
