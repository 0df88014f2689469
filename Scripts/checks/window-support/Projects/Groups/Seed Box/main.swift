import SwiftUI

struct SeedBoxApp: App {
  var body: some Scene { WindowGroup { SeedList() } }
}

SeedBoxApp.main()
