@_exported import Foundation
@_exported import Observation
@_exported import QuireFoundation
