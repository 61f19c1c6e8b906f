/** Where Ferry's topics are, what they are called, and how to read them. */
@NullMarked
package dev.ferry.cluster;

import org.jspecify.annotations.NullMarked;
