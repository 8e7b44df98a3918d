package controller

func NewPermanentError(err error) error { return err }
