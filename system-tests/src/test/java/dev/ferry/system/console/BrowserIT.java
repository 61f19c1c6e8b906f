package dev.ferry.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ferry.cli.pipeline.StageName;
import dev.ferry.report.Report;
import dev.ferry.report.Status;
import dev.ferry.system.TestPipeline;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A support person's errand, in a real browser, on a console that needs its token. */
class BrowserIT {
  private static final String SCRIPT = "<script>alert(1)</script>";

  private ChromeDriver browser;

  @BeforeEach
  void open() {
    browser = Chromium.start();
  }

  @AfterEach
  void close() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void uploadsABadFileFindsItsRowAndUploadsTheFix() {
    try (TestPipeline pipeline =
            new TestPipeline().start(StageName.NORMALIZER, StageName.VALIDATOR, StageName.WRITER);
        Served console = new Served(pipeline, "console", Map.of("FERRY_TOKEN", "s3cret"))) {
      pipeline.deploy(Served.FEED.formatted("orders"));
      browser.get("http://anyone:s3cret@127.0.0.1:" + console.port + "/");

      see("tbody", "orders", "no runs yet");
      browser.switchTo().activeElement().sendKeys("j");
      browser.switchTo().activeElement().sendKeys(Keys.ENTER);
      choose(pipeline.file("<img src=x>.csv", "id,quantity\n1,2\n2," + SCRIPT + "\n"));
      see("#upload-result", "<img src=x>.csv was checked, not sent", SCRIPT);
      assertThat(pipeline.ledger("orders")).isEmpty();

      browser.findElement(By.name("run")).sendKeys("week/7", Keys.ENTER);
      see("h1 + .badge", "rejected");
      see(".group td[data-label=Row]", "3");
      see(".group td[data-label=Value]", SCRIPT);
      see(".steps .stopped", "Normalize");
      assertThat(browser.findElements(By.cssSelector("main script, main img"))).isEmpty();

      browser.findElement(By.linkText("Upload the fix")).click();
      choose(pipeline.file("fixed.csv", "id,quantity\n1,2\n2,3\n"));
      see("#upload-result", "2 rows checked, with no faults");
      browser.findElement(By.id("send")).click();
      see("h1 + .badge", "accepted");
      see("main", "week/7", "2 rows published", "type in quantity");

      browser.switchTo().activeElement().sendKeys("/");
      browser.switchTo().activeElement().sendKeys("fixed");
      await()
          .atMost(TestPipeline.PATIENCE)
          .until(() -> browser.findElements(By.cssSelector("tbody tr")).size() == 1);

      assertThat(pipeline.ledger("orders"))
          .extracting(Report::status)
          .containsExactly(Status.REJECTED, Status.ACCEPTED);
      assertThat(browser.manage().logs().get(LogType.BROWSER))
          .extracting(LogEntry::getMessage)
          .allMatch(message -> message.contains("status of 422"));
    }
  }

  private void choose(Path file) {
    see(".drop", "Choose a file");
    browser.findElement(By.cssSelector("input[type=file]")).sendKeys(file.toString());
  }

  private void see(String selector, String... texts) {
    await()
        .atMost(TestPipeline.PATIENCE)
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() ->
            assertThat(browser.findElement(By.cssSelector(selector)).getText()).contains(texts));
  }
}
