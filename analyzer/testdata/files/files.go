package files

func usesGenerated() {
	generated() // want `Result of generated is discarded`
}
