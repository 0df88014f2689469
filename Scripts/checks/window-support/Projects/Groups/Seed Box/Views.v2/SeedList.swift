import SeedKit
import SwiftUI

#if GARDEN
  struct SeedList: View {
    let names = Seed.names()

    var body: some View {
      Text(NSLocalizedString("Seeds", comment: ""))
      ForEach(names, id: \.self) { Text($0) }
    }
  }
#endif
