package dev.ferry.system.console;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.Arrays;
import java.util.Optional;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The headless Chromium on the PATH. Nothing is downloaded. */
final class Chromium {
  private Chromium() {}

  /** Skips the test where there is none, unless {@code FERRY_TEST_BROWSER=required}. */
  static ChromeDriver start() {
    Optional<File> browser = onPath("chromium").or(() -> onPath("google-chrome"));
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        (browser.isPresent() && driver.isPresent())
            || "required".equals(System.getenv("FERRY_TEST_BROWSER")),
        "needs chromium and chromedriver on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser.orElseThrow(() -> new AssertionError("no chromium on the PATH")))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,900");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(
                driver.orElseThrow(() -> new AssertionError("no chromedriver on the PATH")))
            .build(),
        options);
  }

  private static Optional<File> onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
