"""What happens under these transforms?"""
