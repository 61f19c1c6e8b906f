/** The drop folder: finds whole deliveries, sends them in order, and files them with a report. */
@NullMarked
package dev.ferry.intake.folder;

import org.jspecify.annotations.NullMarked;
