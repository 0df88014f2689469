@_exported import SwiftDataCompanions
