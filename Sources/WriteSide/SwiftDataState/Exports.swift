// View models conform to `ObservableObject`.
@_exported import Combine
@_exported import SwiftData
