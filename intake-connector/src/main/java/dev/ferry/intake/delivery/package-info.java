/** Makes one run out of files, folders and zips, and holds them to what their supplier says. */
@NullMarked
package dev.ferry.intake.delivery;

import org.jspecify.annotations.NullMarked;
