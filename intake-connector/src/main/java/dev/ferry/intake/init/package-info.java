/** Drafts a feed from a sample file, a Table Schema or a data package. */
@NullMarked
package dev.ferry.intake.init;

import org.jspecify.annotations.NullMarked;
