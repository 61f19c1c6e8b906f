package dev.ferry.embedded.registry;

import static java.util.Objects.requireNonNull;

import dev.ferry.embedded.registry.Refusal.Reason;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** One subject's versions. Deleting hides a version; deleting it again, permanently, removes it. */
final class Subject {
  private final String name;
  private final NavigableMap<Integer, SubjectVersion> versions = new TreeMap<>();
  private final Set<Integer> hidden = new HashSet<>();

  Subject(String name) {
    this.name = name;
  }

  void add(SubjectVersion version) {
    versions.put(version.version(), version);
  }

  void delete(List<Integer> numbers, boolean permanent) {
    if (permanent) {
      numbers.forEach(versions::remove);
      numbers.forEach(hidden::remove);
    } else {
      hidden.addAll(numbers);
    }
  }

  int nextVersion() {
    return versions.isEmpty() ? 1 : versions.lastKey() + 1;
  }

  List<SubjectVersion> versions(boolean withDeleted) {
    return versions.values().stream()
        .filter(version -> withDeleted || !hidden.contains(version.version()))
        .toList();
  }

  /** The version numbers; refuses a subject that has none. */
  List<Integer> numbers(boolean withDeleted) {
    List<Integer> numbers = versions(withDeleted).stream().map(SubjectVersion::version).toList();
    if (numbers.isEmpty()) {
      throw Reason.NO_SUCH_SUBJECT.because("there is no subject " + name);
    }
    return numbers;
  }

  static boolean meansLatest(String version) {
    return version.equalsIgnoreCase("latest") || version.equals("-1");
  }

  /** A version by its number, or {@code latest}. */
  SubjectVersion version(String wanted, boolean withDeleted) {
    if (!meansLatest(wanted) && !wanted.matches("[1-9][0-9]{0,8}")) {
      throw Reason.BAD_VERSION.because("a version is a number from 1, or latest");
    }
    List<Integer> numbers = numbers(withDeleted);
    int number = meansLatest(wanted) ? Collections.max(numbers) : Integer.parseInt(wanted);
    if (!numbers.contains(number)) {
      throw Reason.NO_SUCH_VERSION.because(name + " has no version " + number);
    }
    return requireNonNull(versions.get(number));
  }

  Decision<List<Integer>> deleteAll(boolean permanent) {
    List<Integer> all = numbers(true);
    boolean isHidden = hidden.containsAll(all);
    if (permanent != isHidden) {
      throw outOfTurn(
          name, isHidden ? Reason.SUBJECT_ALREADY_DELETED : Reason.SUBJECT_NOT_YET_DELETED);
    }
    List<Integer> numbers = numbers(permanent);
    return new Decision<>(numbers, new Change.Deleted(name, numbers, permanent));
  }

  Decision<Integer> deleteVersion(String wanted, boolean permanent) {
    int number = version(wanted, permanent || !meansLatest(wanted)).version();
    boolean isHidden = hidden.contains(number);
    if (permanent != isHidden) {
      throw outOfTurn(
          "version " + number + " of " + name,
          isHidden ? Reason.VERSION_ALREADY_DELETED : Reason.VERSION_NOT_YET_DELETED);
    }
    return new Decision<>(number, new Change.Deleted(name, List.of(number), permanent));
  }

  private static Refusal outOfTurn(String what, Reason reason) {
    return reason.because(
        what + " is deleted in two steps: once plainly, then with permanent=true");
  }
}
