/** Diagnostics in the form that goes back to a supplier. */
@NullMarked
package dev.ferry.intake.errors;

import org.jspecify.annotations.NullMarked;
