/** Fetches a feed's runs from its API or database, and keeps its cursor and its schedule. */
@NullMarked
package dev.ferry.intake.pulls;

import org.jspecify.annotations.NullMarked;
