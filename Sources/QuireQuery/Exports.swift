@_exported import QuireData
