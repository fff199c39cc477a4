"""Commands for those who change the contract."""
