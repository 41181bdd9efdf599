title: Kitchen Table Eights
