"""What happens in the room and is no part of an event's file: claims, reports, requests and the clock."""
