/** Reads the pages of a JSON API. */
@NullMarked
package dev.ferry.intake.pulls.http;

import org.jspecify.annotations.NullMarked;
