import UIKit
import XCTest

@testable import Seed_Box

final class SeedBoxTests: XCTestCase {
  @MainActor func testResourcesAreInTheMainBundle() {
    XCTAssertEqual(SeedList().names, ["Bean"])
  }

  func testTheBundleHasItsIdentifier() throws {
    XCTAssertEqual(Bundle.main.bundleIdentifier, "org.example.Seed-Box")
  }
}

@MainActor final class IsolatedTests: XCTestCase {
  func testTheyRunOnTheMainThread() { XCTAssertTrue(Thread.isMainThread) }
}
