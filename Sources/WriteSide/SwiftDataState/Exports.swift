// View models conform to `ObservableObject`, and descriptors are made of Foundation's predicates.
@_exported import Combine
@_exported import Foundation
@_exported import SwiftData
@_exported import SwiftDataCompanions
