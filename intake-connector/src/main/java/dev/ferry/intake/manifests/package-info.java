/** Reads what suppliers say about their files: one class for each convention. */
@NullMarked
package dev.ferry.intake.manifests;

import org.jspecify.annotations.NullMarked;
