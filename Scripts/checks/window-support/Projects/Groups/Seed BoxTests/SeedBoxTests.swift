import XCTest

@testable import Seed_Box

final class SeedBoxTests: XCTestCase {
  func testResourcesAreInTheMainBundle() async {
    let names = await MainActor.run { SeedList().names }
    XCTAssertEqual(names, ["Bean"])
    XCTAssertEqual(Bundle.main.bundleIdentifier, "org.example.Seed-Box")
  }
}
